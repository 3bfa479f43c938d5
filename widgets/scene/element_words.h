#pragma once

#include "widgets/scene/picture.h"

namespace gridscope {

// "A[3], B[3], C[3] and 2 more". The picture has its block's detail.
std::map<AccessKind, QString> touchedByThread(const Picture &picture, const QList<Space> &spaces);

// "Thread 3 of block 1 reads A[259], B[259], and writes C[259]." Empty until the block's detail has come.
QString threadSentence(const Picture &picture);

// Who touches the chosen element. Nothing until that is known.
std::optional<ElementUse> chosenElementUse(const Picture &picture);
QString elementSentence(const Picture &picture);

} // namespace gridscope
