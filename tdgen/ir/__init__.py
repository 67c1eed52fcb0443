"""What holds for any IR: context, verifier, dominance, symbol tables and locations."""
