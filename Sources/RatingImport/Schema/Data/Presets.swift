/// The known exports. The first whose `signature` a table has is used. docs/tables.md lists them.
extension Preset {
  static let all: [Preset] = [
    Preset(
      name: "judgeme-api", signature: ["product_external_id", "curated", "published"], rows: .reviews,
      roles: [
        .value: ["rating"], .product: ["product_handle", "product_external_id"], .title: ["product_title"],
        .reviewID: ["id"], .author: ["reviewer.name"], .text: ["body"], .heading: ["title"], .date: ["created_at"],
        .verified: ["verified"],
      ],
      // `published` says whether the shop shows a review that is not curated yet.
      publicValues: ["curated": ["ok", "not-yet"]], ignored: ["reviewer.*", "source"]),
    Preset(
      name: "judgeme", signature: ["curated", "product_handle", "body"], rows: .reviews,
      roles: [
        .value: ["rating"], .product: ["product_handle", "product_id"], .reviewID: ["metaobject_handle"],
        .author: ["reviewer_name"], .text: ["body"], .heading: ["title"], .date: ["review_date"],
      ],
      ignored: ["source", "location", "ip_address"]),
    Preset(
      name: "loox", signature: ["nickname", "full_name", "review", "handle", "productId"], rows: .reviews,
      roles: [
        .value: ["rating"], .product: ["handle", "productId"], .reviewID: ["id"], .author: ["nickname", "full_name"],
        .text: ["review"], .date: ["date"], .verified: ["verified_purchase"],
      ],
      ignored: ["variant", "metaobject_handle"]),
    Preset(
      name: "magento", signature: ["Nickname", "Review", "Visibility", "Status", "SKU"], rows: .reviews,
      roles: [
        .product: ["SKU"], .title: ["Product"], .reviewID: ["ID"], .author: ["Nickname"], .text: ["Review"],
        .heading: ["Title"], .date: ["Created"],
      ],
      ignored: ["Visibility", "Type"]),
    Preset(
      name: "okendo-api", signature: ["subscriberId", "reviewId", "productId", "status"], rows: .reviews,
      roles: [
        .value: ["rating"], .product: ["productId"], .title: ["productName"], .reviewID: ["reviewId"],
        .author: ["reviewer.displayName"], .text: ["body"], .heading: ["title"], .date: ["dateCreated"],
        .verified: ["reviewer.isVerified"],
      ],
      ignored: ["subscriberId", "containsProfanity", "reviewer.*", "reply.*"]),
    Preset(
      name: "okendo", signature: ["isApproved", "isVerifiedBuyer", "dateCreated", "body"], rows: .reviews,
      roles: [
        .value: ["rating"], .product: ["handle", "productId", "sku"], .author: ["name"], .text: ["body"],
        .heading: ["title"], .date: ["dateCreated"], .verified: ["isVerifiedBuyer"],
      ]),
    Preset(
      name: "powerreviews", signature: ["Page Id", "Review Display", "Review Text"], rows: .reviews,
      roles: [
        .value: ["Rating"], .product: ["Page Id"], .reviewID: ["Review Id"], .author: ["Review Display"],
        .text: ["Review Text"], .heading: ["Review Title"], .date: ["Review Date"], .verified: ["Verified Buyer"],
      ],
      dateOrder: .monthFirst),
    Preset(
      name: "prestashop", signature: ["id_product_comment", "id_product", "grade"], rows: .reviews,
      roles: [
        .value: ["grade"], .product: ["id_product"], .reviewID: ["id_product_comment"], .author: ["customer_name"],
        .text: ["content"], .heading: ["title"], .date: ["date_add"],
      ],
      ignored: ["id_customer", "id_guest"]),
    Preset(
      name: "reviewsio", signature: ["Name", "Email Address", "Order ID", "Star Rating", "Comment", "SKU"],
      rows: .reviews,
      roles: [
        .value: ["Star Rating"], .product: ["SKU"], .author: ["Name"], .text: ["Comment"], .heading: ["Review Title"],
        .date: ["Date"],
      ]),
    Preset(
      name: "stamped", signature: ["productUrl", "productTitle", "publishedReply", "body"], rows: .reviews,
      roles: [
        .value: ["rating"], .product: ["product_handle", "product_id"], .title: ["productTitle"], .reviewID: ["id"],
        .author: ["author"], .text: ["body"], .heading: ["title"], .date: ["created_at"],
      ],
      ignored: ["location"]),
    Preset(
      name: "trustpilot", signature: ["Review Id", "Review Stars", "Review Username"], rows: .reviews,
      roles: [
        .value: ["Review Stars"], .reviewID: ["Review Id"], .author: ["Review Username"], .text: ["Review Content"],
        .heading: ["Review Title"], .date: ["Review Created (UTC)"],
      ],
      ignored: [
        "Review Consumer User Id", "Source Of Review", "Reference Id", "Domain Url", "Webshop Name", "Business Unit Id",
        "Location Name", "Location Id", "Tags",
      ]),
    Preset(
      name: "trustpilot-summary", signature: ["score.trustScore", "numberOfReviews.total"], rows: .products,
      roles: [.value: ["score.trustScore"], .count: ["numberOfReviews.total"], .title: ["displayName"]],
      ignored: ["score.stars"]),
    Preset(
      name: "woocommerce-api", signature: ["product_id", "reviewer", "reviewer_email", "review", "status"],
      rows: .reviews,
      roles: [
        .value: ["rating"], .product: ["product_id"], .title: ["product_name"], .reviewID: ["id"],
        .author: ["reviewer"],
        .text: ["review"], .date: ["date_created"], .verified: ["verified"],
      ]),
    Preset(
      name: "woocommerce", signature: ["comment_post_ID"], rows: .reviews,
      roles: [
        .product: ["comment_post_ID"], .reviewID: ["comment_ID"], .author: ["comment_author"],
        .text: ["comment_content"], .date: ["comment_date"],
      ],
      ignored: ["comment_karma", "comment_agent", "comment_type", "comment_parent", "user_id"],
      // Order notes and the shop's replies are in the same table.
      filters: ["comment_type=review|comment|", "comment_parent=0|"]),
    Preset(
      name: "yotpo", signature: ["Review ID", "Review Score", "Review Status"], rows: .reviews,
      roles: [
        .value: ["Review Score"], .product: ["Product Handle", "Product ID"], .title: ["Product Title"],
        .reviewID: ["Review ID"], .author: ["Reviewer Display Name"], .text: ["Review Content"],
        .heading: ["Review Title"], .date: ["Review Creation Date"], .verified: ["Reviewer Type"],
      ],
      ignored: [
        "app_key", "Status Details", "Review Type", "Review Source", "Comment*", "Published Image*", "Published Video*",
      ]),
    Preset(
      name: "yotpo-api", signature: ["score", "votes_up", "reviewer_type", "deleted", "sku"], rows: .reviews,
      roles: [
        .value: ["score"], .product: ["sku"], .reviewID: ["id"], .author: ["name"], .text: ["content"],
        .heading: ["title"], .date: ["created_at"], .verified: ["reviewer_type"],
      ],
      publicValues: ["escalated": ["false"]], nonPublicValues: ["escalated": ["true"]]),
    Preset(
      name: "bazaarvoice", signature: ["ProductId", "ReviewText", "ModerationStatus", "RatingRange"], rows: .reviews,
      roles: [
        .value: ["Rating"], .scale: ["RatingRange"], .product: ["ProductId"], .reviewID: ["Id"],
        .author: ["UserNickname"], .text: ["ReviewText"], .heading: ["Title"], .date: ["SubmissionTime"],
      ],
      ignored: [
        "IsRatingsOnly", "IsSyndicated", "LastModeratedTime", "LastModificationTime", "Total*", "SecondaryRatings.*",
      ]),
    Preset(
      name: "google-business", signature: ["starRating", "reviewer.displayName", "createTime"], rows: .reviews,
      roles: [
        .value: ["starRating"], .author: ["reviewer.displayName"], .text: ["comment"], .date: ["createTime"],
      ],
      ignored: ["name", "reviewer.*", "reviewReply.*"]),
    Preset(
      name: "google-product-feed", signature: ["review_id", "ratings.overall", "review_timestamp"], rows: .reviews,
      roles: [
        .value: ["ratings.overall"], .scale: ["ratings.overall.max"],
        .product: ["products.0.product_ids.skus", "products.0.product_ids.gtins", "products.0.product_url"],
        .title: ["products.0.product_name"], .reviewID: ["review_id"], .author: ["reviewer.name"], .text: ["content"],
        .heading: ["title"], .date: ["review_timestamp"],
      ],
      // An empty is_spam is kept, as under any negative header.
      ignored: ["reviewer.*", "collection_method", "is_incentivized_review"]),
    Preset(
      name: "amazon", signature: ["overall", "reviewerID", "asin"], rows: .reviews,
      roles: [
        .value: ["overall"], .product: ["asin"], .author: ["reviewerName"], .text: ["reviewText"],
        .heading: ["summary"],
        .date: ["unixReviewTime"],
      ],
      ignored: ["vote", "reviewTime", "style.*"]),
    Preset(
      name: "play-console", signature: ["Package Name", "Star Rating", "Reviewer Language"], rows: .reviews,
      roles: [
        .value: ["Star Rating"], .product: ["Package Name"], .text: ["Review Text"], .heading: ["Review Title"],
        .date: ["Review Submit Date and Time"],
      ],
      ignored: ["Device"]),
    Preset(
      name: "shopify", signature: ["Handle", "Title", "Body (HTML)", "Vendor"], rows: .products,
      roles: [
        .value: ["*metafields.reviews.rating)"], .count: ["*metafields.reviews.rating_count)"], .name: ["Handle"],
        .title: ["Title"],
      ],
      ignored: ["Body (HTML)", "Variant SKU"], filters: ["Status=active", "Published=true"]),
    Preset(
      name: "letterboxd", signature: ["Name", "Year", "Letterboxd URI", "Rating"], rows: .products,
      roles: [
        .value: ["Rating"], .name: ["Name"], .title: ["Name"], .text: ["Review"], .date: ["Watched Date", "Date"],
      ]),
    Preset(
      name: "goodreads", signature: ["Book Id", "My Rating", "Exclusive Shelf"], rows: .products,
      roles: [.name: ["Book Id"], .title: ["Title"], .text: ["My Review"], .date: ["Date Read"]],
      ignored: ["Author*", "Additional Authors", "Private Notes", "Read Count", "Owned Copies"]),
    Preset(
      name: "storygraph", signature: ["Title", "Authors", "Read Status", "Star Rating"], rows: .products,
      roles: [
        .value: ["Star Rating"], .name: ["Title"], .title: ["Title"], .text: ["Review"], .date: ["Last Date Read"],
      ],
      ignored: ["Authors", "Read Status", "Read Count", "*?"]),
    Preset(
      name: "inside-airbnb", signature: ["id", "review_scores_rating"], rows: .products,
      roles: [.value: ["review_scores_rating"], .count: ["number_of_reviews"], .name: ["id"], .title: ["name"]],
      ignored: ["host_*"]),
  ]
}
