name: Ratingsmith
description: Installs the release of ratingsmith that has this action's version, and runs it. Without arguments, it builds the project, if there is one.
inputs:
  arguments:
    description: What follows "ratingsmith" in a shell. Several lines are one command. Never build it from text that a stranger can write.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        # A local action, as in "uses: ./", has no action_repository.
        REPOSITORY: ${{ github.action_repository || github.repository }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: bash "$GITHUB_ACTION_PATH/Scripts/run-action"
