"""Trains, exports and evaluates the model that Suasion runs."""
