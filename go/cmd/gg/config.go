package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
)

func configCommand() *cobra.Command {
	schema := &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of the configuration file",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			data, err := gg.ConfigSchema()
			if err != nil {
				return err
			}
			_, err = fmt.Printf("%s\n", data)
			return err
		},
	}
	schema.Flags().Bool("json", false, "print JSON, as the schema always is")
	return group("config", "Describe the file that --config names", schema)
}
