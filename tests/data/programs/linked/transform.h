#pragma once

#include <vector>

void transform(std::vector<int> &values);
