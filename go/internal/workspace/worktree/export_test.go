package worktree

// Start lets a test stand between gg and each git that it starts.
var Start = &start
