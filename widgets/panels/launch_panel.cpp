#include "widgets/panels/launch_panel.h"

#include "gpu/source/launch_text.h"
#include "widgets/panels/size_field.h"
#include "widgets/scene/strings.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace gridscope {

LaunchPanel::LaunchPanel() : m_optIn(new QCheckBox(tr("opt in")))
{
    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    for (int axis = 0; axis < 3; ++axis) {
        grid->addWidget(new QLabel(QChar("xyz"[axis])), 0, axis + 1, Qt::AlignCenter);
        grid->setColumnStretch(axis + 1, axis == 0 ? 5 : 4);
    }
    for (const int row : {1, 2}) {
        const QString name = row == 1 ? "gridDim" : "blockDim";
        grid->addWidget(new QLabel(name), row, 0);
        for (int axis = 0; axis < 3; ++axis)
            grid->addWidget(addField(name + "." + "xyz"[axis], 1, 1,
                                     [=](Launch &launch) -> uint64_t & {
                                         return (row == 1 ? launch.grid : launch.block)[axis];
                                     }),
                            row, axis + 1);
    }
    grid->addWidget(new QLabel(tr("shared")), 3, 0);
    grid->addWidget(addField(tr("shared bytes"), 0, 1024,
                             [](Launch &launch) -> uint64_t & { return launch.sharedBytes; }),
                    3, 1);
    grid->addWidget(new QLabel(tr("bytes")), 3, 2);
    grid->addWidget(m_optIn, 3, 3);
    m_optIn->setToolTip(tr("Raise the kernel's limit on dynamic shared memory above 48 KiB"));
    connect(m_optIn, &QCheckBox::clicked, this, [this](bool checked) {
        emit edited({m_launch.grid, m_launch.block, m_launch.sharedBytes, checked}, nullptr);
    });
    grid->addWidget(new QLabel(tr("data size")), 4, 0);
    grid->addLayout(coverRow(), 4, 1, 1, 3);
}

SizeField *LaunchPanel::addField(const QString &name, uint64_t least, uint64_t step,
                                 const std::function<uint64_t &(Launch &)> &part)
{
    auto *field = new SizeField(name, least, step);
    m_refreshers.emplace_back([=, this] { field->setValue(part(m_launch)); });
    connect(field, &SizeField::unreadable, this, &LaunchPanel::unreadable);
    connect(field, &SizeField::edited, this, [=, this](uint64_t value) {
        Launch launch = m_launch;
        part(launch) = value;
        emit edited(launch, field);
    });
    return field;
}

QLayout *LaunchPanel::coverRow()
{
    auto *size = new QLineEdit;
    size->setAccessibleName(tr("data size"));
    size->setPlaceholderText("1920 x 1080");
    auto *button = new QPushButton(tr("Cover"));
    button->setToolTip(tr("Choose the grid that gives every element a thread, rounding up"));
    const auto cover = [=, this] {
        if (const auto data = parseShape(plainText(size->text())))
            emit coverRequested(*data);
        else
            emit unreadable(tr("data size: %1").arg(QString::fromStdString(data.error().message)));
    };
    connect(button, &QPushButton::clicked, this, cover);
    connect(size, &QLineEdit::returnPressed, this, cover);
    auto *row = new QHBoxLayout;
    row->addWidget(size, 1);
    row->addWidget(button);
    return row;
}

void LaunchPanel::setLaunch(const Launch &launch)
{
    m_launch = launch;
    for (const auto &refresh : m_refreshers)
        refresh();
    m_optIn->setChecked(launch.sharedOptIn);
}

} // namespace gridscope
