"""Fine-tunes the tagger of names and cities."""
