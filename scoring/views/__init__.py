"""The one language that front ends speak: plain data that says what to show and what can be done."""
