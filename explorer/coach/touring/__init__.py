"""A tour: a short real game with a stop at each rule. It holds no drawing."""
