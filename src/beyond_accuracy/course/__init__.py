"""Getting the lessons in front of a learner."""
