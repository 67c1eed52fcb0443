"""What is kept between runs, and when it is still true."""
