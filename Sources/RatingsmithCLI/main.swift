import RatingCommand

runCommand()
