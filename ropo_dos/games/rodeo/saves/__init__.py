"""What Rodeo Poker stores: the ledger's files, unfinished games and the records."""
