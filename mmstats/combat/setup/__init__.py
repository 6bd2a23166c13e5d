"""From an encounter to the records that the kernel plays on."""
