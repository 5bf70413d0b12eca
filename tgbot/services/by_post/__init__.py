"""What a table that plays by post keeps."""
