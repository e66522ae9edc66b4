"""The benchmark: tfhush beside its peers, each feature alone, and growth with the input."""
