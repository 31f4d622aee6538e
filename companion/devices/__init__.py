"""Getting buttons and readers to work: flashing, set-up, the doctor, and rehearsing them."""
