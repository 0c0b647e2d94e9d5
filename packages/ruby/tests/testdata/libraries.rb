# A library that is in the snapshot appears only once it is required, with those that it requires.

%i[CSV Date JSON Pathname Psych GG].none? { |name| Object.const_defined?(name) } => true
require("csv") => true
require("csv") => false
CSV.parse("day\n2030-01-02", headers: true, converters: :date).first["day"] => Date
Object.const_defined?(:JSON) => false

%w[base64 digest erb json ostruct time yaml zlib].each { |name| require name }
YAML.safe_load({ "day" => Date.new(2030, 1, 2) }.to_yaml, permitted_classes: [Date]).to_json => '{"day":"2030-01-02"}'
Digest::SHA256.hexdigest("") => /\Ae3b0c442/
Zlib.gunzip(Base64.decode64(Base64.encode64(Zlib.gzip("a")))) => "a"
ERB.new("<%= 1 + 1 %>").result => "2"
Time.parse("2030-01-02 03:04 UTC").iso8601 => "2030-01-02T03:04:00Z"
Gem::Version.new("1.10") > Gem::Version.new("1.9") => true
["é".unicode_normalize(:nfd).size, "あ".encode("Shift_JIS").bytes, (2**100) % 7, Set[1].size] => [2, [130, 160], 2, 1]
puts "done"
