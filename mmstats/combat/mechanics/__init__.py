"""What happens in a fight. Whatever is a matter of choice is asked of `policy`."""
