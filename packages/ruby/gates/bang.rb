# Healing must not take the last line for a sentence.
Report = Struct.new(:saved) { def self.save! = new(true) }
Report.save!
