#pragma once

#include "app/lessons/lesson.h"

namespace gridscope {

// .gslesson files, which docs/formats.md describes.

bool isLessonFile(const QString &path);
Result<Lesson> readLesson(const QByteArray &bytes);
// A shipped lesson comes in the interface's language.
Result<Lesson> loadLesson(const QString &path);
Result<void> saveLesson(const Lesson &lesson, const QString &path);

// Resource paths, in the order of the course.
QStringList shippedLessons();

} // namespace gridscope
