"""The networks that the jobs run on, made or found once and then cached."""
