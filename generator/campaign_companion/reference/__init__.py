"""What the pages need for looking things up."""
