/// The product's version. It is part of every image's fingerprint, so a new release redraws all images.
package let productVersion = "0.4.0"
