package setup

import (
	"errors"
	"time"

	"gander/daemon"
	"gander/daemon/delivery"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/history"
)

// Status is everything that `gander status` shows.
type Status struct {
	daemon.Status
	Service  ServiceStatus  `json:"service"`
	Delivery DeliveryStatus `json:"delivery"`
	Settings SettingsStatus `json:"settings"`
}

// ServiceStatus describes the OS service.
type ServiceStatus struct {
	Installed bool   `json:"installed"`
	Manager   string `json:"manager"`
	Location  string `json:"location"`
}

// DeliveryStatus says how recall reaches goose.
type DeliveryStatus struct {
	Hooks          bool     `json:"hooks_installed"`
	Paused         bool     `json:"paused"`
	PausedProjects []string `json:"paused_projects"`
	delivery.Reach
}

// SettingsStatus describes the settings file.
type SettingsStatus struct {
	Path    string   `json:"path"`
	Error   string   `json:"error,omitempty"`
	Exclude []string `json:"exclude"`
}

// Status asks the daemon, or if it is down looks at the files. It starts nothing.
func (s Setup) Status() Status {
	paths := s.Client.Paths
	status := Status{
		Service:  ServiceStatus{s.Service.Current().Exists, s.Service.Manager(), s.Service.Location()},
		Delivery: DeliveryStatus{s.Wiring.Installed(), paths.Paused(), paths.PausedProjects(), s.Reach()},
		Settings: SettingsStatus{Path: paths.Settings()},
	}
	loaded := s.Settings()
	if loaded.Err != nil {
		status.Settings.Error = loaded.Err.Error()
	}
	status.Settings.Exclude = append([]string{}, loaded.Exclude...)
	var err error
	if status.Status, err = daemon.StatusOp.Ask(s.Client, time.Now().Add(probeLimit), daemon.None{}); err == nil {
		return status
	}
	status.Daemon.Socket = paths.Socket()
	if !errors.Is(err, hookshim.ErrDown) {
		status.Daemon.Error = err.Error()
	}
	status.Index = recall.StatusAtRest(paths.Data, history.Locate(s.Client.Env.Get))
	return status
}
