"""The screens that teach: the drill, the review and the trial of strategies."""
