"""Works out how a program might be called, from its source and its own demo."""
