"""Tools that the evidence and the cross-checks of many results share. No claim is made here."""
