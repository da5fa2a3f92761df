"""Written by `haarlab generate` from `haarlab.formulas`. Do not edit."""
