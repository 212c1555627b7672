#include "checker/boxes.hpp"

checker::Exercise checker::exercise() {
  return box_exercise<student::least_translation, Asks::Push>();
}
