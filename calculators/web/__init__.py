"""What the apps share: forms, number formats, replies, and what is kept in the session."""
