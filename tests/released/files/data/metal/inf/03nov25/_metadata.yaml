tag: '03nov25'
data_source: md
input_url: 'models.md'
parsed_date: '2025-11-03T00:00:00+00:00'
use_cache: false
