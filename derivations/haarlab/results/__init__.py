"""The results of the papers, one a module. The ledger finds their claims by itself."""
