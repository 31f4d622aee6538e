"""NFC readers behind one contract. Each back end is imported only when it is opened."""
