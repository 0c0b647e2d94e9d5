package main

import (
	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/operation"
)

// completeValues tells shells the values of the flags of command and of every command beneath it.
func completeValues(command *cobra.Command) {
	for name, complete := range map[string]cobra.CompletionFunc{
		"language":  languageNames,
		"allow":     capabilities,
		"deny":      capabilities,
		"ask":       capabilities,
		"workspace": folders,
		"skills":    folders,
		"runs":      folders,
		"reply":     cobra.FixedCompletions([]string{"tool", "text"}, cobra.ShellCompDirectiveNoFileComp),
		"kind":      cobra.FixedCompletions([]string{"module", "function", "type"}, cobra.ShellCompDirectiveNoFileComp),
	} {
		// It fails only for a flag that the command lacks, or has from its parent.
		_ = command.RegisterFlagCompletionFunc(name, complete)
	}
	for _, member := range command.Commands() {
		completeValues(member)
	}
}

func languageNames(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
	for _, language := range gg.Languages() {
		ids = append(ids, cobra.CompletionWithDesc(language.ID, language.Name))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func capabilities(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, capability := range operation.Capabilities() {
		names = append(names, string(capability))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func folders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}
