"""Learns a look from the owner's copy, in stages.

`drive` plays the copy and makes a recording. `fit` works out a look from the recording alone, and
`verify` holds that look to the games that were kept aside. All three read frames with `observe`.
"""
