# A string is evaluated with the constants and variables round its caller, and here there are none.
class Module
  private

  #: (String source, String file) -> void
  def gg_evaluate(...) = module_eval(...)
end

module GGShell
  # Code modules. <tt>require "lib/csv_tools"</tt> makes Lib::CsvTools of one, whose top-level methods are its functions.
  module Modules
    PREFIX = "lib/".freeze

    # Sources by key. One that the program does not name has no source here.
    @sources = {}
    # The modules that have been required, by file.
    @loaded = {}

    class << self
      attr_reader :sources #: Hash[String, String]

      # Returns nil for a feature that is no business of code modules'.
      #: (untyped feature, String? from) -> bool?
      def require(feature, from)
        return if @sources.empty? || !feature.is_a?(String)
        return lend(@loaded[from], feature) if @loaded.key?(from) && %w[gg gg/tools].include?(feature)

        key = feature.delete_prefix(PREFIX).delete_suffix(".rb")
        load(key) if feature.start_with?(PREFIX) && @sources.fetch(key, "") != ""
      end

      #: (Symbol? constant) -> String?
      def advice(constant) = (hint(PREFIX) if constant == :Lib)

      #: (String? feature) -> String?
      def hint(feature)
        return unless feature&.start_with?(PREFIX)
        return "No code module is loaded. One can be required from the program after the one that loads it." if @sources.empty?

        "A program has a code module once it requires it by name: #{@sources.keys.sort.map { |key| (PREFIX + key).inspect }.join(", ")}"
      end

      private

      # What a module requires of gg's is its own, and not the program's.
      #: (Module scope, String feature) -> bool
      def lend(scope, feature)
        name, value = feature == "gg" ? [:GG, Wire.sdk] : [:Tools, Tools]
        return false if scope.const_defined?(name, false)

        scope.const_set(name, value)
        scope.private_constant(name)
        true
      end

      #: (String key) -> bool
      def load(key)
        file = "#{key}.rb"
        return false if @loaded.key?(file)

        lib = Object.const_defined?(:Lib, false) ? Object.const_get(:Lib) : Object.const_set(:Lib, Module.new)
        name = key.gsub(/(?:\A|_)([a-z])/) { Regexp.last_match(1).upcase }
        scope = @loaded[file] = lib.const_set(name, Module.new { extend self })
        begin
          scope.__send__(:gg_evaluate, Report::SOURCES[file] = @sources[key], file)
        rescue StandardError, ScriptError => e
          @loaded.delete(file)
          lib.send(:remove_const, name)
          Wire.call(:feedback_report_module_error, key, Wire.legible("#{e.backtrace&.grep(/\A#{file}/)&.first}: #{e.message} (#{e.class})"))
          raise
        end
        true
      end
    end
  end
end
