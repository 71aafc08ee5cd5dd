"""Written feedback as typed model output, with rule-based feedback to fall back on."""
