"""What is kept beside a sheet."""
