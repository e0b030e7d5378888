"""Pictures and a sound for tests, drawn on the spot, as a page's file input takes them."""

import io
import wave

from PIL import Image, ImageDraw


def _png(name, image):
    image.save(data := io.BytesIO(), "PNG")
    return {"name": f"{name}.png", "mimeType": "image/png", "buffer": data.getvalue()}


def landscape(name, sky="#e0915a", size=(1600, 900)):
    image, (wide, high) = Image.new("RGB", size, sky), size
    pen = ImageDraw.Draw(image)
    pen.circle((0.7 * wide, 0.3 * high), 0.12 * high, "#fbe9c0")
    pen.polygon([(0, high), (0.3 * wide, 0.35 * high), (0.75 * wide, high)], "#5a4660")
    pen.rectangle((0, 0.78 * high, wide, high), "#2f3a36")
    return _png(name, image)


def figure(name, coat="#35508a"):
    image = Image.new("RGBA", (600, 1200))
    pen = ImageDraw.Draw(image)
    pen.polygon([(210, 330), (390, 330), (540, 1200), (60, 1200)], coat)
    pen.circle((300, 200), 150, "#222")
    pen.circle((300, 240), 115, "#f3d2b3")
    return _png(name, image)


def hum(name):
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(100, 140)) * 400)
    return {"name": f"{name}.wav", "mimeType": "audio/wav", "buffer": data.getvalue()}
