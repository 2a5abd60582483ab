"""What is worth playing, and all that a person sees: challenges, pictures, the play page, the commands."""
