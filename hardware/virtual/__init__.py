"""A PN532 and a button board emulated at the byte level, for the demo and the tests."""
