"""Works out a look from a recording. Nothing here runs DOSBox or reads a clock."""
