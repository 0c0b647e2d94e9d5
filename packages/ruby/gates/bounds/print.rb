loop { print "\n" * (1 << 20) }
