"""The jobs, and what runs, checks and reports them."""
