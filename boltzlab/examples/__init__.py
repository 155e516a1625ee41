"""The networks, problems and data that the lessons use."""
