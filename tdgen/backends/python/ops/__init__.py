"""Planning the class and the `build` function of an op."""
