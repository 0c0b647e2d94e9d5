package main

import (
	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/runlist"
)

// completeValues tells shells the values of the flags of command and of every command beneath it.
func completeValues(command *cobra.Command) {
	var languages []string
	for _, language := range gg.Languages() {
		languages = append(languages, cobra.CompletionWithDesc(language.ID, language.Name))
	}
	capabilities := cobra.FixedCompletions(gg.Capabilities(), cobra.ShellCompDirectiveNoFileComp)
	for name, complete := range map[string]cobra.CompletionFunc{
		"language":  cobra.FixedCompletions(languages, cobra.ShellCompDirectiveNoFileComp),
		"allow":     capabilities,
		"deny":      capabilities,
		"ask":       capabilities,
		"status":    cobra.FixedCompletions(runlist.Statuses(), cobra.ShellCompDirectiveNoFileComp),
		"workspace": folders,
		"skills":    folders,
		"runs":      folders,
		"studies":   folders,
		"out":       folders,
		"reply":     cobra.FixedCompletions([]string{"tool", "text", "calls"}, cobra.ShellCompDirectiveNoFileComp),
		"kind":      cobra.FixedCompletions([]string{"module", "function", "type"}, cobra.ShellCompDirectiveNoFileComp),
	} {
		// It fails only for a flag that the command lacks, or has from its parent.
		_ = command.RegisterFlagCompletionFunc(name, complete)
	}
	if !command.HasParent() {
		addCompletionCommand(command)
	}
	for _, member := range command.Commands() {
		completeValues(member)
	}
}

// addCompletionCommand adds cobra's own, which would otherwise answer an unknown shell with its help and exit code 0.
func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		strict := group(completion.Use, completion.Short)
		completion.Args, completion.RunE = strict.Args, strict.RunE
	}
}

func folders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}
