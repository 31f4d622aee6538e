// Runs an Uno image, never ahead of the wall clock.
// An image that does not begin at 0 is a bootloader. Then BUTTON 8 is the reset line, and bytes are
// garbled unless the host has set the chip's speed.

#include <simavr/avr_uart.h>
#include <termios.h>

#include "chip.h"

enum { BYTE_TIME = 87 * MHZ };

const pin_t BUTTONS[8] = {{'D', 2}, {'D', 3}, {'D', 4}, {'D', 5}, {'D', 6}, {'D', 7}, {'B', 0}, {'B', 1}};
const pin_t LAMPS[8] = {{'B', 2}, {'B', 3}, {'B', 4}, {'B', 5}, {'C', 0}, {'C', 1}, {'C', 2}, {'C', 3}};

static void receive(int byte) { avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte); }
static agenda_t bytes = {receive};

static void on_uart_byte(avr_irq_t *irq, uint32_t value, void *param) {
  char byte = value;
  if (write(serial_fd, &byte, 1) < 0) return;  // nobody listens, as before the host has opened the port
}

// Sleep skips to the next timer, so this one keeps the chip from running ahead.
static avr_cycle_count_t on_tick(avr_t *_, avr_cycle_count_t when, void *param) { return when + TICK; }

// A reset, the watchdog's too, makes simavr forget its timers and the pins' levels.
static void rewire(void) {
  contacts.head = contacts.tail = bytes.head = bytes.tail = 0;
  for (int step = 0; step < 16; step++) set_button(step / 2, !(down_mask >> step / 2 & 1));  // to and fro
  avr_cycle_timer_register(avr, TICK, on_tick, NULL);
}

static void reset(void) {
  avr_reset(avr);
  avr->data[0x54] = 2;  // MCUSR says that the reset pin did it
  rewire();
}

static int speeds_agree(void) {
  struct termios host;
  tcgetattr(serial_fd, &host);
  int baud = MHZ * 1000000 / (avr->data[0xC0] & 2 ? 8 : 16) / (avr->data[0xC4] + 1);  // UCSR0A and UBRR0L
  return cfgetospeed(&host) == (baud > 80000 ? B115200 : B57600);
}

int main(int argc, char **argv) {
  power_on("atmega328p", argv);
  uint32_t base = avr->reset_pc, uart_flags = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &uart_flags);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_uart_byte, NULL);
  avr_cycle_timer_register(avr, TICK, on_tick, NULL);

  for (struct pollfd inputs[] = {{0, POLLIN}, {serial_fd, POLLIN}};;) {
    for (avr_cycle_count_t until = wall_cycles(); avr->cycle + 2 * TICK < until;) {
      avr_run(avr);
      if (base && avr->pc == base) rewire();
    }
    report_lamps();
    if (!poll(inputs, 2, 1)) continue;
    if (inputs[1].revents & POLLIN) {
      uint8_t sent[64];
      int length = read(serial_fd, sent, sizeof sent);
      avr_cycle_count_t now = wall_cycles();
      // A bootloader is sent whole pages, which must not overtake one another or the old one's slower UART.
      if (base && bytes.head != bytes.tail) now = bytes.items[(bytes.head - 1) % 4096].at;
      int garbled = base && !speeds_agree(), spacing = base ? 2 * BYTE_TIME : BYTE_TIME;
      for (int i = 0; i < length; i++) plan(&bytes, now + (i + 1) * spacing, garbled ? 0xF8 : sent[i]);
    }
    if (inputs[0].revents && !plan_contacts(wall_cycles(), reset)) return power_off(argv);
  }
}
