module GG
  # Read the skills that you are offered: instructions for a kind of work, some with code to require.
  module Skills
    # Puts a skill's instructions in your context for good, and loads its code.
    #
    # You need not open a view of the result, and a second read adds no second copy. Programs after this one reach the
    # code of the skill <tt>csv-tools</tt> as <tt>Lib::CsvTools</tt>, after <tt>require "lib/csv_tools"</tt>. If the
    # skill has an on-use script, that runs after this program.
    #
    # name:: The skill's name, exactly as it is listed.
    # Returns:: The instructions, followed by the error if the code has a syntax error.
    # Raises:: <tt>:not_found</tt>, with the names of all the skills, if none has this name.
    #
    # :operation: skills.read_skill
    #: (String name) -> String
    def self.read_skill(name) = Wire.call(:skills_read_skill, name)
  end
end
