#pragma once

#include "app/session/session.h"
#include "widgets/views/view.h"

namespace gridscope {

// What stands above the picture: the gravest thing wrong with the run, and whether the picture is of it.
Findings bannerOf(const Session &session, View shown);

} // namespace gridscope
