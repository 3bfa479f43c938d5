#pragma once

#include "widgets/views/view.h"

namespace gridscope {

enum class Backdrop { Light, Dark, Contrast, Greyscale, Transparent };

// As the command line spells them, in the order of Backdrop.
QStringList backdropKeys();

struct Page {
    static constexpr int unitsPerInch = 132; // with more, the smallest type would print under 6 points

    QSize pixels{1600, 900};
    int dpi = 96;

    QSizeF inches() const { return QSizeF(pixels) / dpi; }
    // In screen-like units, so that a larger figure is sharper and its text stays legible.
    QSizeF area() const;
};

struct PagePreset {
    QString key;
    QString name;
    Page page;
};

std::vector<PagePreset> pagePresets();

// One view, as it is to be exported.
struct Figure {
    View view = View::Hierarchy;
    Picture picture;
    Viewpoint viewpoint = {};
    Level zoom = Level::Grid; // towards the selection, in place of the viewpoint's camera
    Page page = {};
    Backdrop backdrop = Backdrop::Light;
    std::optional<QString> caption = {}; // the launch and device follow it

    // It fills the page's area.
    Scene scene() const;
    // What it shows, in a line.
    QString description() const;
};

} // namespace gridscope
