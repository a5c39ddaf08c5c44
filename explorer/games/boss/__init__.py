"""The Boss, by Alain Ollier."""
