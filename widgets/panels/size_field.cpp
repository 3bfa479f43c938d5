#include "widgets/panels/size_field.h"

#include "gpu/source/launch_text.h"
#include "widgets/scene/strings.h"

#include <QLineEdit>

namespace gridscope {

SizeField::SizeField(const QString &name, uint64_t least, uint64_t step) : m_least(least), m_step(step)
{
    setObjectName(name);
    setAccessibleName(name);
    setAlignment(Qt::AlignRight);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(lineEdit(), &QLineEdit::textEdited, this, [this] {
        if (const auto value = typedValue())
            emit edited(*value);
        else
            emit unreadable(accessibleName() + ": " + QString::fromStdString(value.error().message));
    });
}

Result<uint64_t> SizeField::typedValue() const
{
    return parseSize(plainText(text()));
}

void SizeField::setValue(uint64_t value)
{
    m_value = value;
    // What is being typed stays as it is while it means the same.
    if (typedValue() != value)
        lineEdit()->setText(QString::number(value));
}

void SizeField::stepBy(int steps)
{
    const uint64_t change = uint64_t(std::abs(steps)) * m_step;
    emit edited(steps > 0 ? m_value + std::min(change, UINT64_MAX - m_value)
                          : std::max(m_value, m_least + change) - change);
}

} // namespace gridscope
