/// The sources that need no file, written as a user's file would be. Each gives a whole plan, so nothing is guessed.
let builtInSourcesJSON = """
  {
    "appstore": {
      "url": "https://itunes.apple.com/lookup?id={id}&country={country}", "label": "App Store",
      "value": "{results.0.averageUserRating}", "count": "{results.0.userRatingCount}", "max": 5, "levels": "",
      "decimal-mark": "point", "unknown": "resultCount=0", "known": "results.0.trackId",
      "withheld": "results.0.kind=mac-software", "pause-status": 403
    },
    "amo": {
      "url": "https://addons.mozilla.org/api/v5/addons/addon/{id}/", "label": "Firefox Add-ons",
      "value": "{ratings.average}", "count": "{ratings.count}", "max": 5, "levels": "", "decimal-mark": "point",
      "unknown-status": [401, 403]
    },
    "wordpress": {
      "url": "https://api.wordpress.org/plugins/info/1.2/?action=plugin_information&request[slug]={id}",
      "label": "WordPress", "value": "{rating}", "count": "{num_ratings}", "max": 100, "shown-of": 5,
      "levels": "1:{ratings.1},2:{ratings.2},3:{ratings.3},4:{ratings.4},5:{ratings.5}", "level-unit": "count",
      "decimal-mark": "point", "unknown": "error"
    },
    "open-vsx": {
      "url": "https://open-vsx.org/api/{namespace}/{name}", "label": "Open VSX",
      "value": "{averageRating}", "count": "{reviewCount}", "max": 5, "levels": "", "decimal-mark": "point",
      "known": "namespace"
    },
    "spigot": {
      "url": "https://api.spiget.org/v2/resources/{id}", "label": "Spigot",
      "value": "{rating.average}", "count": "{rating.count}", "max": 5, "levels": "", "decimal-mark": "point"
    }
  }
  """
