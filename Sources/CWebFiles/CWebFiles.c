#include "CWebFiles.h"

const char *controlsStyleSheet(void) {
  static const unsigned char text[] = {
#embed "Files/controls.css" suffix(, )
      0};
  return (const char *)text;
}

const char *controlsScript(void) {
  static const unsigned char text[] = {
#embed "Files/controls.js" suffix(, )
      0};
  return (const char *)text;
}

const char *ratingStyleSheet(void) {
  static const unsigned char text[] = {
#embed "Files/rating.css" suffix(, )
      0};
  return (const char *)text;
}

const char *ratingScript(void) {
  static const unsigned char text[] = {
#embed "Files/rating.js" suffix(, )
      0};
  return (const char *)text;
}

const char *stepperStyleSheet(void) {
  static const unsigned char text[] = {
#embed "Files/stepper.css" suffix(, )
      0};
  return (const char *)text;
}

const char *stepperScript(void) {
  static const unsigned char text[] = {
#embed "Files/stepper.js" suffix(, )
      0};
  return (const char *)text;
}

const char *previewStyleSheet(void) {
  static const unsigned char text[] = {
#embed "Files/preview.css" suffix(, )
      0};
  return (const char *)text;
}

const char *playgroundPage(void) {
  static const unsigned char text[] = {
#embed "Files/playground.html" suffix(, )
      0};
  return (const char *)text;
}

const char *playgroundStyleSheet(void) {
  static const unsigned char text[] = {
#embed "Files/playground.css" suffix(, )
      0};
  return (const char *)text;
}

const char *playgroundScript(void) {
  static const unsigned char text[] = {
#embed "Files/playground.js" suffix(, )
      0};
  return (const char *)text;
}

const char *playgroundState(void) {
  static const unsigned char text[] = {
#embed "Files/playground-state.js" suffix(, )
      0};
  return (const char *)text;
}

const char *playgroundLooks(void) {
  static const unsigned char text[] = {
#embed "Files/playground-looks.js" suffix(, )
      0};
  return (const char *)text;
}
