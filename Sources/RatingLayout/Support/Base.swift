// Errors, buffers and the helpers for text come with the models, so that no target has to import them by name.
@_exported import RatingBase
